# binder/environment.yml is a copy of this file, and a test keeps the two identical.
# The rest is installed by pip, at the versions in etc/versions.txt: see the README.
name: cardlab
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip>=25.1
