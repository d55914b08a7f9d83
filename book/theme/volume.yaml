title: Fenceline
subtitle: "Maps, fences, local memory and pipes: OpenCL's memory model, with thirty labs"
lang: en
rights: MIT licence
