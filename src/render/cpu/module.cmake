# Every file in a kernels/ folder of src/render/ is compiled once per instruction set; wide_set.c
# chooses at run time. The 4-lane build is the one in the library's own source list.
file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/render/*/kernels/*.c)

# Pictures, unlike simulations, may differ in their last bits, so kernels may fuse multiply-adds.
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)

# Only the kernels get WebAssembly SIMD. Where Clang 14 may vectorise the simulation, the tower's
# replays diverge.
if(EMSCRIPTEN)
    set_property(SOURCE ${kernels} APPEND PROPERTY COMPILE_OPTIONS -msimd128)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/package/QuoinShaders.cmake)

# Adds the build of the kernels for the instruction set `name` to the library.
function(quoin_kernel_build name)
    quoin_wide_options(options ${name})
    set(target quoin_kernels_${name})
    add_library(${target} OBJECT ${kernels})
    quoin_warnings(${target})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include
                                                 ${PROJECT_SOURCE_DIR}/src)
    # Overflow checks are compiled lane by lane, which is slow. The 4-lane build keeps them.
    target_compile_options(${target} PRIVATE -fno-math-errno -fno-sanitize=signed-integer-overflow
                                             ${options})
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_sources(quoin PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

check_symbol_exists(__x86_64__ "" QUOIN_X86_64)
if(QUOIN_X86_64 AND kernels)
    quoin_kernel_build(avx2)
    quoin_kernel_build(avx512)
endif()
