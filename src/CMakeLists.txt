cutwork_find(Iconv libc6-dev)

cutwork_add_library(core core core/platform)
target_link_libraries(cutwork_core PUBLIC Threads::Threads PRIVATE Iconv::Iconv)
target_link_libraries(cutwork_core PRIVATE $<$<PLATFORM_ID:Windows>:normaliz>)
target_compile_definitions(cutwork_core PRIVATE CUTWORK_VERSION="${PROJECT_VERSION}")

cutwork_find(tomlplusplus libtomlplusplus-dev 3.3)

# The built-in games, as C++ string literals.
set(embedded "")
foreach(game IN ITEMS nwerc tichu doudizhu douzero noip guandan bigtwo tienlen paodekuai)
  set(file ${PROJECT_SOURCE_DIR}/games/${game}.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} rules)
  string(APPEND embedded "EmbeddedGame{\"${game}\", R\"toml(${rules})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/games.inc CONTENT "@embedded@" @ONLY)

# The part of the hands library from which a program computes its automata.
add_library(hands_objects OBJECT)
cutwork_set_options(hands_objects)
cutwork_add_folders(hands_objects hands/cards+hands/rules+hands/notation+hands/plays+hands/solver+hands/game
                    hands/moves+hands/arrange+hands/odds+hands/contests hands/automaton)
target_include_directories(hands_objects PUBLIC . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(hands_objects PUBLIC cutwork::core fmt::fmt tomlplusplus::tomlplusplus)

add_executable(tabulate EXCLUDE_FROM_ALL hands/tabulated/tabulate.cpp)
cutwork_set_options(tabulate)
target_link_libraries(tabulate PRIVATE hands_objects)
if(CUTWORK_AUTOMATA)
  set(automata ${CMAKE_CURRENT_BINARY_DIR}/generated/automata.inc)
  add_custom_command(OUTPUT ${automata} COMMAND tabulate ${automata} DEPENDS tabulate)
  set_source_files_properties(hands/tabulated/tabulated_games.cpp PROPERTIES COMPILE_DEFINITIONS CUTWORK_AUTOMATA)
endif()

# The built-in players, as C++ string literals. A page fetches the one that it needs instead.
if(NOT EMSCRIPTEN)
  file(GLOB players CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/players/*.player)
endif()
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedPlayers.cmake)
add_custom_command(OUTPUT generated/players.inc DEPENDS ${players} ${embed} VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DPLAYERS=${players}" -DOUTPUT=generated/players.inc -P ${embed})

cutwork_add_library(hands hands/table+hands/json hands/endgame hands/player hands/training)
set_source_files_properties(hands/player/embedded_players.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/generated/players.inc)
target_compile_options(cutwork_hands PRIVATE -fno-math-errno)  # So that square roots are taken in vectors.
target_sources(cutwork_hands PRIVATE $<TARGET_OBJECTS:hands_objects> hands/tabulated/tabulated_games.cpp ${automata})
target_include_directories(cutwork_hands PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cutwork_hands PUBLIC cutwork::core PRIVATE tomlplusplus::tomlplusplus)
if(EMSCRIPTEN)  # A page must download this library, so all but its inner loops are compiled for the least size.
  target_compile_options(hands_objects PRIVATE -Oz)
  get_target_property(hot hands_objects SOURCES)
  list(FILTER hot INCLUDE REGEX "/(solver/.*|split_automaton|trellis|card_scanner|compiled_game|counts|move_finder)\\.cpp$")
  file(GLOB endgame hands/endgame/*.cpp)
  set_source_files_properties(${endgame} PROPERTIES COMPILE_OPTIONS -Oz)
  set_source_files_properties(${hot} hands/endgame/search.cpp PROPERTIES COMPILE_OPTIONS -Os)  # This also takes them out of their units.
  list(FILTER hot INCLUDE REGEX "/(run_walk|card_scanner)\\.cpp$")
  set_source_files_properties(${hot} hands/player/network.cpp PROPERTIES COMPILE_OPTIONS -O3)
endif()

if(CUTWORK_PIECES)
  cutwork_find(Boost libboost-dev 1.74 CONFIG)
  cutwork_find(ZLIB zlib1g-dev 1.2.11)
  cutwork_find(EXPAT libexpat1-dev 2.4)
  cutwork_find(nlohmann_json nlohmann-json3-dev 3.11)

  # A file belongs to the last unit that holds it, so pieces/search/best is apart from the rest of the search.
  cutwork_add_library(pieces numbers+stored+graph frontier+pieces/sweep pieces/search pieces/search/best pieces/motifs
                      pieces/animals pieces/scan pieces/problem+pieces/planning+pieces/jobs+pieces/queries partitions)
  # Boost.Graph is slow to compile, and its one user seldom changes. That needs square roots with no side effects.
  set_source_files_properties(graph/pictures/spring_layout.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -fno-math-errno)
  target_link_libraries(cutwork_pieces
    PUBLIC cutwork::core
    PRIVATE ZLIB::ZLIB EXPAT::EXPAT
            $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  if(NOT WIN32)  # Windows folds Unicode itself.
    cutwork_find(utf8proc libutf8proc-dev)
    target_link_libraries(cutwork_pieces PRIVATE utf8proc::utf8proc)
  endif()
endif()
