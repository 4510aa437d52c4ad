"""One PDF of many results, written a page at a time, which keeps the pages of the PDFs that were read."""
