"""The question bank. Saves refer to questions by position, so add new ones at the end only."""

from typing import NamedTuple


class Question(NamedTuple):
    text: str
    right: str
    wrong: tuple[str, ...]


# One a line: the question, its right answer, then two wrong ones.
_BANK = """
Quelle planète surnomme-t-on la planète rouge ? | Mars | Vénus | Jupiter
Combien font 7 × 8 ? | 56 | 54 | 64
Quel est le plus grand océan ? | Pacifique | Atlantique | Indien
Qui a écrit Le Petit Prince ? | Antoine de Saint-Exupéry | Jules Verne | Victor Hugo
Quel élément a pour symbole O ? | Oxygène | Or | Osmium
Quelle est la capitale du Canada ? | Ottawa | Toronto | Montréal
À quel système la Terre appartient-elle ?|Le système solaire|Alpha du Centaure|Le système de Sirius
Lequel de ces nombres est premier ? | 29 | 27 | 33
Quel langage décrit la structure d’une page web ? | HTML | CSS | SQL
Combien de côtés a un hexagone ? | 6 | 5 | 8
Combien de cases compte un échiquier ? | 64 | 81 | 100
Aux échecs, quelle pièce ne va qu’en diagonale ? | Le fou | La tour | La dame
Qui a peint La Joconde ? | Léonard de Vinci | Michel-Ange | Raphaël
Qui a écrit Les Misérables ? | Victor Hugo | Émile Zola | Honoré de Balzac
Qui a écrit Les Trois Mousquetaires ? | Alexandre Dumas | Gustave Flaubert | Stendhal
Qui a écrit la fable Le Corbeau et le Renard ? | Jean de La Fontaine | Molière | Voltaire
Qui a créé le capitaine Nemo ? | Jules Verne | Marcel Pagnol | Albert Camus
Qui a peint La Nuit étoilée en 1889 ? | Vincent van Gogh | Paul Cézanne | Henri Matisse
Qui a sculpté Le Penseur ? | Auguste Rodin | Edgar Degas | Alberto Giacometti
Qui a composé La Flûte enchantée ? | Mozart | Chopin | Debussy
Qui a composé Les Quatre Saisons ? | Vivaldi | Ravel | Berlioz
Combien de cordes a un violon ? | 4 | 5 | 6
Combien de lignes a une portée de musique ? | 5 | 4 | 7
Quel fleuve traverse Paris ? | La Seine | La Loire | Le Rhône
Quel fleuve traverse Le Caire ? | Le Nil | Le Congo | Le Niger
Sur quel continent s’étend le Sahara ? | L’Afrique | L’Asie | L’Océanie
Dans quelle chaîne se dresse l’Everest ? | L’Himalaya | Les Andes | Les Alpes
Quelles montagnes séparent la France de l’Espagne ? | Les Pyrénées | Les Vosges | Le Jura
Dans quel pays se trouve le Machu Picchu ? | Au Pérou | Au Mexique | Au Chili
Dans quel pays se trouve le Taj Mahal ? | En Inde | En Iran | En Turquie
Dans quelle ville se trouve le Colisée ? | Rome | Athènes | Naples
Quelle mer entoure la Corse ? | La Méditerranée | La Baltique | La mer Noire
Quelle ligne sépare les hémisphères nord et sud ?|L’équateur|Le tropique du Cancer|Le cercle polaire
En quelle année la Bastille a-t-elle été prise ? | 1789 | 1715 | 1848
En quelle année a-t-on marché sur la Lune pour la première fois ? | 1969 | 1957 | 1981
Quel roi de France était surnommé le Roi-Soleil ? | Louis XIV | Henri IV | Louis XVI
Qui a déchiffré les hiéroglyphes ? | Champollion | Pasteur | Lavoisier
Qui a découvert le radium avec Pierre Curie ? | Marie Curie | Ada Lovelace | Rosalind Franklin
Dans quel pays sont nés les Jeux olympiques antiques ? | En Grèce | En Égypte | En Perse
Quelle est la plus grosse planète du système solaire ? | Jupiter | Saturne | Neptune
Quelle planète est la plus proche du Soleil ? | Mercure | Vénus | Mars
Comment s’appelle notre galaxie ? | La Voie lactée | Andromède | La Grande Ourse
Quelle est la formule chimique de l’eau ? | H₂O | CO₂ | NaCl
Quel métal a pour symbole Fe ? | Le fer | Le cuivre | Le plomb
Quel gaz est le plus abondant dans l’air ? | L’azote | L’oxygène | L’hélium
Quel métal est liquide à 20 °C ? | Le mercure | L’étain | Le zinc
Quelle unité mesure l’intensité du courant électrique ? | L’ampère | Le volt | Le watt
Quel pigment rend les feuilles vertes ? | La chlorophylle | La mélanine | Le carotène
Combien de pattes a une araignée ? | 8 | 6 | 10
Lequel de ces animaux est un mammifère ? | Le dauphin | Le requin | Le manchot
De quel arbre le gland est-il le fruit ? | Le chêne | Le hêtre | Le saule
Quel animal naît têtard ? | La grenouille | Le lézard | La tortue
Quel est l’os le plus long du corps humain ? | Le fémur | Le tibia | L’humérus
Quelle est la racine carrée de 144 ? | 12 | 14 | 16
Combien de degrés mesure un angle droit ? | 90 | 60 | 180
Combien de faces a un cube ? | 6 | 8 | 12
Combien de secondes dure une heure ? | 3 600 | 600 | 6 000
Que vaut le chiffre romain L ? | 50 | 100 | 500
Combien de jours compte une année bissextile ? | 366 | 365 | 364
Combien de bits y a-t-il dans un octet ? | 8 | 10 | 16
En peinture, que donne le mélange du bleu et du jaune ? | Du vert | Du violet | De l’orange
Combien de syllabes compte un alexandrin ? | 12 | 10 | 8
"""


def _read(line: str) -> Question:
    text, right, *wrong = (part.strip() for part in line.split("|"))
    return Question(text, right, tuple(wrong))


QUESTIONS = tuple(_read(line) for line in _BANK.strip().splitlines())
