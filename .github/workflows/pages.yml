# Publishes the static site. In the repository's settings, under Pages, choose GitHub Actions as the source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      # A snapshot differs from build to build. With the cached one, phones download only what has changed.
      - uses: actions/cache@v4
        with:
          path: build/site-cache
          key: site-${{ hashFiles('website/**', 'src/**/*.py', 'src/**/*.onnx') }}
          restore-keys: site-
      - run: scripts/build-site build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
