"""Three Kingdoms Kill for two players: the rules, some players, and experiments with them.

The rules, in the order of a rule book:

    cards       the deck
    characters  health and abilities
    seat        what lies face up in front of a player
    legal       what may be played, and when
    game        the piles and the hands, and how cards move between them
    turn        the opening, and the phases of a turn
    combat      judgements, damage, dying, and the Attack with its weapons and armour
    tricks      the trick cards, and Negate
    abilities   the abilities that are a move of their own

The rules make no choice that matters. They put each one to a player:

    player      the questions, and a player who answers at random
    learned     players who taught themselves, and were told nothing but who won
    policy      a player with rules of thumb. Its `habits` choose a move, and its `appraiser`
                ranks its cards by their `worth`
    style       the few choices in which one character's policy may differ from another's
    tuned       the policy in the style that suits each character

And what we do with them:

    scores      many seeded games between two entrants
    matches     a match of your own, with the policy
    experiments the trainings, the tournaments and the prices, which take minutes
    files       where their results are stored
    results     those results, added up
"""
