format: jb-book
root: book/index
parts:
  - caption: Two Dice
    chapters:
      - file: book/dice/seven
  - caption: Reference
    chapters:
      - file: book/reference/ledger
      - file: book/reference/corrections
      - file: book/reference/sources
