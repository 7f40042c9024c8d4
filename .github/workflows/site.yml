# Publishes the site with the assignments in assignments/. See docs/browser.md.
name: Site

on:
  push:
    branches: [main]
    paths: ["assignments/**"]
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build the site
        run: |
          shopt -s nullglob
          options=()
          for file in assignments/*.toml; do options+=("--assignment=$file"); done
          # So that week10 follows week9.
          mapfile -t options < <(printf '%s\n' --out=site "${options[@]}" | sort --version-sort)
          python start.py web "${options[@]}"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    if: github.event_name != 'release'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  attach:
    if: github.event_name == 'release'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: github-pages
      - name: Attach the site to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          mkdir site
          tar --extract --file artifact.tar --directory site
          zip --recurse-paths --quiet outfox-site.zip site
          gh release upload -- "$TAG" outfox-site.zip
