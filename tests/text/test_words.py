from trailview.text.words import byte_size, one_line


def test_sizes_keep_two_digits_or_more():
    sizes = [1023, 1536, 20 << 10, 3 << 20, 50 << 30]
    assert list(map(byte_size, sizes)) == ["1023 B", "1.5 KiB", "20 KiB", "3.0 MiB", "50.0 GiB"]


def test_a_line_says_that_it_was_cut_even_where_only_white_space_was_read():
    assert one_line(" a\n\tb ") == "a b"
    assert one_line("a" + " " * 100 + "b", 5) == "a…"
