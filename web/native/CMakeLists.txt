# The two WebAssembly modules. That for hands is the C interface itself.

# cutwork_add_module(NAME LIBRARY "FUNCTION;..." FOLDER...)
cutwork_find(nlohmann_json nlohmann-json3-dev 3.11)
function(cutwork_add_module name library functions)
  add_executable(${name})
  cutwork_set_options(${name})
  cutwork_add_folders(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ../../c ../../c/include)
  target_compile_options(${name} PRIVATE -Oz)
  target_link_libraries(${name} PRIVATE ${library} fmt::fmt nlohmann_json::nlohmann_json)
  list(JOIN functions ",_" exports)
  set_target_properties(${name} PROPERTIES SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/package/wasm)
  target_link_options(${name} PRIVATE -O1 --no-entry -sASSERTIONS=0 --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js
    -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
    -sGLOBAL_BASE=1024
    -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports}
    -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)
  # conda-forge's wasm-opt is older than emscripten expects above -O1, so it is run from here. It may
  # take the first 1024 bytes to be unused, and must not inline large functions, which costs registers.
  set(wasm $<TARGET_FILE_DIR:${name}>/${name}.wasm)
  add_custom_command(TARGET ${name} POST_BUILD COMMAND wasm-opt --low-memory-unused
    --one-caller-inline-max-function-size=200 -Os --gufa -Os --strip-debug ${wasm} -o ${wasm})
endfunction()

if(EMSCRIPTEN)
  file(READ ../../c/include/cutwork.h header)
  string(REGEX MATCHALL "cutwork_[a-z_]+\\(" functions "${header}")
  list(TRANSFORM functions REPLACE "\\(" "")
  cutwork_add_module(hands cutwork::hands "${functions}" ../../c/call+../../c/hands)
  cutwork_add_module(pieces cutwork::pieces "cutwork_ask;cutwork_last_error" ../../c/call .)
else()
  add_library(web_questions OBJECT EXCLUDE_FROM_ALL questions.cpp)
  cutwork_set_options(web_questions)
  target_include_directories(web_questions PRIVATE ../../c ../../c/include)
  target_link_libraries(web_questions PRIVATE cutwork::pieces fmt::fmt nlohmann_json::nlohmann_json)
endif()
