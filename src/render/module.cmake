# The built-in outline faces are copied into the library, so that they can never go missing.
set(QUOIN_FONT_FOLDERS /usr/share/fonts/opentype/inter /usr/share/fonts/inter
    /usr/share/fonts/rsms-inter-fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts
    CACHE STRING "Where to look for the Inter typeface")

# Some systems have Inter only as one collection. Cuts the face `name` out of it, into `file`.
function(quoin_extract_face name file)
    find_file(QUOIN_FONT_COLLECTION Inter.ttc PATHS ${QUOIN_FONT_FOLDERS}
              NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    if(QUOIN_FONT_COLLECTION AND NOT EXISTS ${file})
        execute_process(COMMAND fc-scan --format "%{index} %{postscriptname}\n"
                                ${QUOIN_FONT_COLLECTION} OUTPUT_VARIABLE faces)
        if(faces MATCHES "([0-9]+) ${name}\n")
            execute_process(COMMAND hb-subset --face-index=${CMAKE_MATCH_1} --unicodes=*
                                    --output-file=${file}.new ${QUOIN_FONT_COLLECTION}
                            COMMAND_ERROR_IS_FATAL ANY)
            file(RENAME ${file}.new ${file})
        endif()
    endif()
endfunction()

# A page is a download, so its faces keep only the Latin, Greek and Cyrillic of today's languages,
# punctuation and symbols, and the tables for shaping only if there is a shaper to read them.
function(quoin_trim_face font trimmed)
    find_program(QUOIN_HB_SUBSET hb-subset REQUIRED)
    set(options --unicodes=20-24f,2bb-2dd,300-52f,1e00-1eff,2000-206f,20a0-20bf,2100-27bf,fffd)
    if(NOT shaping IN_LIST QUOIN_EXTRAS)
        list(APPEND options --layout-features= --drop-tables+=GDEF,GPOS,GSUB)
    endif()
    execute_process(COMMAND ${QUOIN_HB_SUBSET} ${options} --output-file=${trimmed}.new ${font}
                    COMMAND_ERROR_IS_FATAL ANY)
    file(COPY_FILE ${trimmed}.new ${trimmed} ONLY_IF_DIFFERENT)
endfunction()

# Defines the bytes `symbol` and their count `symbol`_size from the font called `name`.
function(quoin_embed_font symbol name)
    find_file(QUOIN_FONT_${name} NAMES ${name}.otf ${name}.ttf PATHS ${QUOIN_FONT_FOLDERS}
              NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    set(font ${QUOIN_FONT_${name}})
    if(NOT font)
        set(font ${CMAKE_CURRENT_BINARY_DIR}/${name}.ttf)
        quoin_extract_face(${name} ${font})
    endif()
    if(NOT EXISTS ${font})
        message(FATAL_ERROR "${name}.otf was not found: install Inter (fonts-inter on Debian), "
                            "or name its folder with -DQUOIN_FONT_FOLDERS=FOLDER. "
                            "Inter.ttc will do, with the programs fc-scan and hb-subset.")
    endif()
    if(EMSCRIPTEN)
        quoin_trim_face(${font} ${CMAKE_CURRENT_BINARY_DIR}/${name}.trimmed)
        set(font ${CMAKE_CURRENT_BINARY_DIR}/${name}.trimmed)
    endif()
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
    if(${font} IS_NEWER_THAN ${source})
        file(READ ${font} digits HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${digits})
        file(WRITE ${source} "#include <stddef.h>\n"
                             "const unsigned char ${symbol}[] = \"${bytes}\";\n"
                             "const size_t ${symbol}_size = sizeof ${symbol} - 1;\n")
    endif()
    target_sources(quoin PRIVATE ${source})
endfunction()

quoin_embed_font(qn_font_sans Inter-Regular)
quoin_embed_font(qn_font_bold Inter-SemiBold)

# Lets a prefetch ask for memory to write. Processors without that instruction ignore it.
if(QUOIN_X86_64)
    set_property(SOURCE render/canvas/sprite.c render/canvas/tiles.c render/canvas/text.c
                 APPEND PROPERTY COMPILE_OPTIONS -mprfchw)
endif()
