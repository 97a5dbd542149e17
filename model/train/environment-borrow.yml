# What `./run derive borrowed` needs. `./run` installs it into .tools/borrow.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pytorch-cpu
  - transformers=5.17
  - tqdm
