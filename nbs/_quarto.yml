project:
  type: website
  output-dir: _docs
  render: ["*.ipynb"]
  resources: ["assets/stix-two-math*"]

lang: en-GB

website:
  title: wmr_nb
  page-navigation: true
  search: { location: sidebar, type: overlay }
  sidebar:
    style: docked
    collapse-level: 1
    contents:
      - { text: Start here, href: index.ipynb }
      - { section: How to, contents: "0[1-3]*.ipynb" }
      - { section: Theory, contents: "1*.ipynb" }
      - { section: The SVM, contents: "2*.ipynb" }
      - { section: Grouping, contents: "3*.ipynb" }
      - { section: Combiners, contents: "4*.ipynb" }
      - { section: Decisions, contents: "5*.ipynb" }
      - { section: Ensembles, contents: "6*.ipynb" }
      - { section: The study, contents: "[78][0-2]*.ipynb" }
      - { section: Look it up, contents: "0[4-9]*.ipynb" }
      - section: Appendix
        contents:
          - { section: Inside a study, contents: "7[3-9]*.ipynb" }
          - { section: Data and panels, contents: "90*.ipynb" }
          - { section: Reading and writing files, contents: "9[1-4]*.ipynb" }
          - { section: Plots and reports, contents: "9[569]*.ipynb" }
          - { section: From a file to labels, contents: "9[78]*.ipynb" }

format:
  html:
    theme: [default, assets/book.scss]
    css: assets/maths.css
    include-in-header: assets/search-from-disk.inc
    html-math-method: mathml # the browser sets it, so there is no script to fetch
    highlight-style: a11y
    toc: true
    tbl-colwidths: false # columns fit their contents
    grid: { sidebar-width: 290px, body-width: 860px, margin-width: 220px }
