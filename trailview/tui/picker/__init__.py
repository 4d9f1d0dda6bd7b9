"""The screens over many bundles: the sessions, their issues, and the hits of a search inside them."""
