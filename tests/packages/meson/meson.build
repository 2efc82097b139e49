project('app', 'c')
runtime = dependency('cudakernels-runtime')

subdir('table')
executable('own_table', 'own_table.c', mykernels, dependencies: runtime)
