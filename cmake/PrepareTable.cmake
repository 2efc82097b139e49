# Runs tools/prepare on a table before anything is compiled, and in front of the GPU's compiler.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Tools.cmake")

# Part of _cuk_add_library. Adds the target <target>.rows. `stems` are the sources'.
function(_cuk_prepare_table)
  set(folder "${dir}/rows-$<CONFIG>")
  set(view "${dir}/include/${target}_view.h")
  get_property(has_several_configs GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_several_configs)
    set(view "${folder}/include/${target}_view.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}/include>")
    foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES)
      file(MAKE_DIRECTORY "${dir}/rows-${config}/include")
    endforeach()
  endif()
  target_include_directories(${target} PRIVATE "${folder}")

  # The tool leaves a file alone that would not change, and so the objects that read it.
  set(written "${view}" "${folder}/cuk__expanded.def" "${folder}/cuk__facts.h")
  set(manifest "outline ${dir}/outline.c\ntable ${arg_TABLE}\nfolder ${folder}\nview ${view}\n")
  foreach(stem IN LISTS stems)
    list(APPEND written "${folder}/cuk__rows_${stem}.def" "${folder}/cuk__members_${stem}.def")
    string(APPEND manifest "stem ${stem}\n")
  endforeach()
  _cuk_tool(prepare tool)
  add_custom_command(OUTPUT "${folder}/prepared" BYPRODUCTS ${written}
    COMMAND "${tool}" table "${folder}/manifest.txt"
    DEPENDS "${folder}/manifest.txt" "${arg_TABLE}" ${arg_HEADERS} "${dir}/outline.c" "${tool}"
    DEPFILE "${folder}/prepared.d"
    COMMENT "Reading the rows of ${target}"
    VERBATIM)
  add_custom_target(${target}.rows DEPENDS "${folder}/prepared")
  add_dependencies(${target}.rows cudakernels-prepare.tool)
  add_dependencies(${target} ${target}.rows)
  set_target_properties(${target}.rows PROPERTIES _CUK_MANIFEST "${manifest}" _CUK_FOLDER "${dir}")
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuk_write_manifest [[${target}]])")
endfunction()

# The preprocessor gets what the table's own C file is compiled with. The folder's flags are final only at its end.
function(_cuk_write_manifest target)
  get_property(manifest TARGET ${target}.rows PROPERTY _CUK_MANIFEST)
  get_property(dir TARGET ${target}.rows PROPERTY _CUK_FOLDER)
  _cuk_list_compiler_words(C ${target} "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  string(APPEND manifest "word SHELL:$<TARGET_PROPERTY:${target},COMPILE_FLAGS>\n")
  list(TRANSFORM CMAKE_C_STANDARD_INCLUDE_DIRECTORIES PREPEND -I OUTPUT_VARIABLE words)
  set(output "${dir}/rows-$<CONFIG>/outline.i")
  if(NOT MSVC)
    list(APPEND words -w -E -o "${output}")
  elseif(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
    list(APPEND words /nologo /std:c11 /P "/Fi${output}")
  else()
    list(APPEND words /w /P "/Fi${output}" --)
  endif()
  list(JOIN words "\nword " words)
  file(GENERATE OUTPUT "${dir}/rows-$<CONFIG>/manifest.txt" CONTENT "${manifest}word ${words}\nword ${dir}/outline.c\n"
       CONDITION $<COMPILE_LANGUAGE:C> TARGET ${target})
endfunction()

# Part of _cuk_add_library. It goes in front of any other launcher. Without it, rows have no traits, and no
# kernel is specialized.
function(_cuk_examine_sources glue)
  set(language CUDA)
  if(_CUK_GPU_PLATFORM STREQUAL "amd")
    set(language HIP)
  endif()
  _cuk_tool(prepare tool)
  get_property(launcher TARGET ${glue} PROPERTY ${language}_COMPILER_LAUNCHER)
  set_property(TARGET ${glue} PROPERTY ${language}_COMPILER_LAUNCHER
               "${tool}" source "${CMAKE_${language}_COMPILER}" ${launcher})
endfunction()
