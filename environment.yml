# What building and testing need. `./run` installs it into .tools/build.
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
  - c-compiler
  - onnxruntime-cpp=1.24.2=*cpu*
  - nodejs=22
  - patchelf=0.19
