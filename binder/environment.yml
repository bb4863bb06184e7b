# binder/environment.yml is a copy of this file, and a test keeps the two identical.
name: cardlab
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy>=2.0
  - matplotlib-base>=3.9
  - pillow>=9.1
  - ipywidgets>=8.1.3,<9
  - tqdm>=4.66
  - jupyterlab>=4.4,<5
  - nbval>=0.11,<0.12
  - pytest>=8
  - hypothesis>=6.100
  - pip
  - pip:
      - jupyterlab-slideshow>=0.3.4,<0.4
