name: ladder
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<1
  - hatchling>=1.27,<2
  - ipykernel>=7.4,<8
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.6,<5
  - matplotlib-base>=3.9,<4
  - nbclient>=0.10,<1
  - nbformat>=5.10,<6
  - networkx>=3.6,<4
  - psutil>=5.9,<8
  - pytest>=8,<10
  - pip
  - pip:
      # conda-forge's package of this name is the Node.js program, not the Python one.
      - playwright>=1.50,<2
      - -e .
