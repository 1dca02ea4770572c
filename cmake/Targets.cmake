# Helpers shared by every target in the project.

# Turns on the project's warnings for `target`.
function(quoin_warnings target)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                           -Wstrict-prototypes -Wno-missing-field-initializers)
    if(MINGW) # Its isfinite and isnan set this one off.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(QUOIN_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
endfunction()

# Sets `variable` to the C files directly inside the given folders.
function(quoin_sources variable)
    list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB files CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${files} PARENT_SCOPE)
endfunction()
