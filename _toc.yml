format: jb-book
root: book/index
parts:
  - caption: Risk
    chapters:
      - {file: book/risk/reproduction, title: "Who wins the highest die?"}
      - {file: book/risk/battles, title: "Does attack have the advantage?"}
      - {file: book/risk/defence, title: "What is the best defence?"}
  - caption: Summoner Wars
    chapters:
      - {file: book/summoner-wars/reproduction, title: "How many Filth decks?"}
      - {file: book/summoner-wars/shortcut, title: The shortcut}
  - caption: Clash of Clans
    chapters:
      - {file: book/clash-of-clans/reproduction, title: "How much gold is worth attacking?"}
      - {file: book/clash-of-clans/stopping, title: "When should you stop searching?"}
      - {file: book/clash-of-clans/your-notes, title: Your own notes}
  - caption: Three Kingdoms Kill
    chapters:
      - {file: book/three-kingdoms-kill/reproduction, title: "What is a character worth?"}
      - {file: book/three-kingdoms-kill/characters, title: All the characters}
      - {file: book/three-kingdoms-kill/duels, title: "Who wins a duel?"}
      - {file: book/three-kingdoms-kill/worth, title: "What is a card worth?"}
  - caption: Reference
    chapters:
      - file: book/reference/errata
      - file: book/reference/corrections
      - file: book/reference/ledger
      - file: book/reference/citing
      - file: book/reference/rerunning
      - file: book/reference/sources
      - file: book/reference/files
      - file: book/reference/api
      - file: book/reference/benchmarks
      - file: book/reference/provenance
