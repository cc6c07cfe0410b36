from strangers.nim import Nim


class Scribbling(Nim):
    id, name = "scribbling", "Scribbling"
