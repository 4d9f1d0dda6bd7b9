"""A page as rows of text, laid out as a text browser would.

`building` turns boxes into parts, which know how wide they would like to be. A part then draws itself at a width.
"""
