# Run by the web build, once the program NAME.js and NAME.wasm are in the folder SITE: puts the page
# and the assets beside them, and zips it all as ZIP.
#
# FOLDERS are the games' folders. With several, each game's assets are a download of their own.
cmake_minimum_required(VERSION 3.24)
set(engine ${CMAKE_CURRENT_LIST_DIR}/../..)
set(page ${engine}/src/platform/web)

# Sets `out` to `text` as a string of JavaScript or JSON.
function(quote out text)
    string(REGEX REPLACE "[\\\"]" "\\\\\\0" text "${text}")
    set(${out} "\"${text}\"" PARENT_SCOPE)
endfunction()

# Adds a file of the site to `downloads`, which the page checks and keeps by their hashes.
function(list_download file contents)
    file(SIZE "${SITE}/${file}" size)
    file(SHA256 "${SITE}/${file}" hash)
    quote(key "${file}")
    set(downloads "${downloads}  ${key}: { size: ${size}, hash: '${hash}', files: [${contents}] },\n"
        PARENT_SCOPE)
endfunction()

# Writes the files `sources` end to end as NAME.data. The page unpacks them at `places`.
function(pack name sources places)
    set(contents "")
    foreach(source place IN ZIP_LISTS sources places)
        file(SIZE "${source}" size)
        quote(path "${place}")
        string(APPEND contents "[${path},${size}],")
    endforeach()
    file(WRITE "${SITE}/${name}.data" "")
    if(sources)
        execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${sources}
                        OUTPUT_FILE "${SITE}/${name}.data" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    list_download("${name}.data" "${contents}")
    set(downloads "${downloads}" PARENT_SCOPE)
endfunction()

function(pack_folder name folder place)
    file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${folder}" "${folder}/*")
    list(FILTER files EXCLUDE REGEX "(^|/)\\.")
    list(TRANSFORM files PREPEND "${folder}/" OUTPUT_VARIABLE sources)
    list(TRANSFORM files PREPEND "${place}/" OUTPUT_VARIABLE places)
    pack("${name}" "${sources}" "${places}")
    set(downloads "${downloads}" PARENT_SCOPE)
endfunction()

# The program's own pack comes with it: a single game's assets, or what the launcher shows.
macro(pack_assets)
    list(LENGTH FOLDERS game_count)
    if(game_count EQUAL 1)
        pack_folder("${NAME}" "${FOLDERS}/assets" /assets)
    else()
        foreach(folder IN LISTS FOLDERS)
            get_filename_component(game "${folder}" NAME)
            string(APPEND games "'${game}', ")
            pack_folder(${game} "${folder}/assets" /assets/${game})
            file(GLOB shown "${folder}/cover.jpg" "${folder}/assets/languages/*")
            foreach(file IN LISTS shown)
                string(REPLACE "${folder}" /shelf/${game} place "${file}")
                string(REPLACE /assets/ / place "${place}")
                list(APPEND shelf "${file}")
                list(APPEND shelf_places "${place}")
            endforeach()
        endforeach()
        pack("${NAME}" "${shelf}" "${shelf_places}")
    endif()
endmacro()

function(write_script)
    set(script "'use strict';\nvar Module; // Emscripten's settings and exports.\n(function () {\n")
    string(APPEND script "const GAMES = [${games}];\nconst DOWNLOADS = {\n${downloads}};\n")
    foreach(part IN ITEMS locks storage downloads opening links invitation screen keyboard sleep page)
        file(READ ${page}/${part}.js text)
        string(APPEND script "\n${text}")
    endforeach()
    file(WRITE "${SITE}/quoin-page.js" "${script}})();\n")
endfunction()

# Sets `icon` and `icon_sizes`. A PNG file gives its width and height from its 16th byte on.
macro(copy_icon)
    if(game_count EQUAL 1 AND EXISTS "${FOLDERS}/icon.png")
        set(icon icon.png)
        file(COPY_FILE "${FOLDERS}/icon.png" "${SITE}/${icon}")
        file(READ "${SITE}/${icon}" width OFFSET 16 LIMIT 4 HEX)
        file(READ "${SITE}/${icon}" height OFFSET 20 LIMIT 4 HEX)
        math(EXPR width 0x${width})
        math(EXPR height 0x${height})
        set(icon_sizes ${width}x${height})
    else()
        set(icon icon.svg)
        set(icon_sizes any)
        file(COPY_FILE ${engine}/packaging/quoin.svg "${SITE}/${icon}")
    endif()
endmacro()

list_download("${NAME}.js" "")
list_download("${NAME}.wasm" "")
pack_assets()
write_script()
copy_icon()
configure_file(${page}/index.html "${SITE}/index.html" @ONLY)
configure_file(${page}/manifest.json "${SITE}/manifest.json" @ONLY)
file(COPY_FILE ${page}/page.css "${SITE}/quoin-page.css")
file(COPY_FILE ${page}/worker.js "${SITE}/quoin-worker.js")

# itch.io wants index.html at the top of the archive.
file(GLOB everything RELATIVE "${SITE}" "${SITE}/*")
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf "${ZIP}" --format=zip ${everything}
                WORKING_DIRECTORY "${SITE}" COMMAND_ERROR_IS_FATAL ANY)
