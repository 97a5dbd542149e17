# What training the pronoun model needs. `./run` installs it into .tools/pronouns, and adds eflomal
# from PyPI, which may have to be compiled.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13
  - onnx
  - gensim=4.4
  - tqdm
  - pip
  - c-compiler
  - make
