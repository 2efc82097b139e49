# The table needs a build folder to itself, so it has this subdirectory.
# The tool runs every time, and rebuilds only what has changed.
mykernels = custom_target(
  'mykernels',
  command: [
    find_program('cudakernels-table'), '@OUTDIR@', 'mykernels',
    'TABLE', files('../kernels.def'), 'SOURCES', files('../scale.cu'),
  ],
  output: ['libmykernels.a', 'mykernels.h'],
  build_always_stale: true,
)
