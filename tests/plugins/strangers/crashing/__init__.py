from strangers.nim import Nim


class Crashing(Nim):
    id, name = "crashing", "Crashing"
