name: pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The build names each slider's frames by its code, and draws only those that it lacks.
      - uses: actions/cache@v5
        with:
          path: .site-cache
          key: frames-${{ hashFiles('helpers/**', 'requirements.txt') }}-${{ github.sha }}
          restore-keys: frames-${{ hashFiles('helpers/**', 'requirements.txt') }}-
      - run: make site ARGS="--repository $GITHUB_SERVER_URL/$GITHUB_REPOSITORY --revision $GITHUB_SHA"
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: site/notebooks
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # Colab opens notebooks from a repository only. mlcourse/site/colab.py names the same branch.
  notebooks:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
      - name: Replace the branch built-notebooks
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet --initial-branch built-notebooks
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add .
          git commit --quiet --message "Build the notebooks of $GITHUB_SHA for Colab"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" built-notebooks

  deploy:
    needs: notebooks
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
        uses: actions/deploy-pages@v5
