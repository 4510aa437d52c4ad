"""A package, so that the browser and its event loop stop before other tests run."""
