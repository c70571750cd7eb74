# Checks the manual, attaches its PDFs to the run, and deploys its site to GitHub Pages.
# In the repository's settings, under Pages, set the source to "GitHub Actions".
name: Manual

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install TeX
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends texlive-lang-japanese texlive-latex-base
      - name: Install Kenzan
        run: python -m pip install .
      - name: Check and build
        run: kenzan build solutions --engine latex --to pdf,site --out build
      - uses: actions/upload-artifact@v4
        with:
          name: pdf
          path: build/pdf/*.pdf
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  deploy:
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
