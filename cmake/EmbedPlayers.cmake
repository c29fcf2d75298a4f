# A script that writes the files PLAYERS to OUTPUT, as the entries of `embedded_players`.

file(WRITE ${OUTPUT} "")
foreach(player IN LISTS PLAYERS)
  get_filename_component(name ${player} NAME_WE)
  file(SIZE ${player} size)
  file(READ ${player} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escapes "${digits}")
  file(APPEND ${OUTPUT} "{\"${name}\", {\"${escapes}\", ${size}}},\n")
endforeach()
