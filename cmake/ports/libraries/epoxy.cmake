# libepoxy writes its dispatch tables from the Khronos registry. A browser needs none.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(generated ${PROJECT_BINARY_DIR}/epoxy)
file(CONFIGURE OUTPUT ${generated}/private/config.h CONTENT "")
library(epoxy SOURCES src/dispatch_common.c src/dispatch_wgl.c PUBLIC include PRIVATE src
        DEFINE ENABLE_EGL=0 ENABLE_GLX=0 LINK opengl32)
target_include_directories(epoxy PRIVATE ${generated}/private)
target_compile_definitions(epoxy PUBLIC EPOXY_PUBLIC=extern)
# Thousands of stubs that each run once, and more sections than an object file can hold.
target_compile_options(epoxy PRIVATE -O0 -fno-function-sections -fno-data-sections)

foreach(api gl wgl)
    set(generate Python3::Interpreter ${epoxy_SOURCE_DIR}/src/gen_dispatch.py
                 ${epoxy_SOURCE_DIR}/registry/${api}.xml)
    set(outputs ${generated}/epoxy/${api}_generated.h ${generated}/${api}_generated_dispatch.c)
    add_custom_command(OUTPUT ${outputs}
                       COMMAND ${generate} --header --no-source --outputdir=${generated}/epoxy
                       COMMAND ${generate} --source --no-header --outputdir=${generated})
    target_sources(epoxy PRIVATE ${outputs})
endforeach()
