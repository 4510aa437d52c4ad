"""One PDF of many results, which keeps the pages of the PDFs that were read."""
