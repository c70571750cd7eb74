# Checks the manual, attaches its PDFs to the run, and deploys its site to GitHub Pages.
# In the repository's settings, once:
#   - under Pages, set the source to "GitHub Actions";
#   - under Actions variables, set KENZAN_SOURCE to where pip finds Kenzan, as in git+https://…/kenzan@TAG.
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
      - name: Install Kenzan
        env:
          KENZAN_SOURCE: ${{ vars.KENZAN_SOURCE }}
        run: python -m pip install "${KENZAN_SOURCE:?set this variable in the settings of the repository}"
      - name: Check and build
        run: kenzan build . --to pdf,site --out build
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
