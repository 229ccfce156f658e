"""Charts that a page draws itself, as HTML and inline SVG. Nothing here imports matplotlib."""
