# libsodium, as far as the engine calls it, and for Windows ENet. A browser has no UDP.
function(sodium_library)
    set(source ${sodium_SOURCE_DIR}/src/libsodium)
    set(made ${PROJECT_BINARY_DIR}/sodium)
    file(COPY ${sodium_SOURCE_DIR}/builds/msvc/version.h ${source}/include/sodium/
         DESTINATION ${made}/sodium)

    # The engine never asks for crypto_scalarmult_base, whose table is 30 kB of a page's download.
    set(curve crypto_scalarmult/curve25519)
    file(READ ${source}/${curve}/ref10/x25519_ref10.c text)
    string(REPLACE "=) crypto_scalarmult_curve25519_ref10_base" "=) NULL" text "${text}")
    file(CONFIGURE OUTPUT ${made}/x25519.c CONTENT "${text}" @ONLY)

    set(sources sodium/core.c sodium/runtime.c sodium/utils.c crypto_verify/*/*.c
        randombytes/randombytes.c crypto_aead/chacha20poly1305/*/*.c
        crypto_core/ed25519/ref10/*.c crypto_scalarmult/*.c ${curve}/*.c
        crypto_generichash/*.c crypto_generichash/blake2b/ref/*-ref.c
        crypto_generichash/blake2b/ref/generichash_blake2b.c
        crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
        crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c)
    if(WIN32)
        list(APPEND sources randombytes/sysrandom/*.c)
    endif()
    list(TRANSFORM sources PREPEND src/libsodium/)
    # sodium_init would bring in two more algorithms, to choose their fastest forms.
    set(instead _crypto_stream_chacha20_pick_best_implementation)
    library(sodium SOURCES ${sources} PUBLIC src/libsodium/include
            PRIVATE src/libsodium/include/sodium src/libsodium/${curve}/ref10
            DEFINE CONFIGURED=1 NATIVE_LITTLE_ENDIAN
                   _crypto_pwhash_argon2_pick_best_implementation=${instead}
                   _crypto_stream_salsa20_pick_best_implementation=${instead})
    target_sources(sodium PRIVATE ${made}/x25519.c)
    target_compile_definitions(sodium PUBLIC SODIUM_STATIC)
    target_compile_options(sodium PRIVATE -fno-strict-aliasing $<$<BOOL:${EMSCRIPTEN}>:-Oz>)
endfunction()
sodium_library()

if(WIN32)
    library(enet SOURCES *.c EXCEPT unix PUBLIC include LINK ws2_32 winmm)
endif()
