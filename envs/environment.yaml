# One conda-forge environment for the whole project:
#   micromamba create -f envs/environment.yaml && micromamba activate srnlab
# Snakemake is not on conda-forge, so pip installs the same pins as envs/run does.
name: srnlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -r requirements.txt
      - -e ..
