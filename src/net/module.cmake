if(QUOIN_PORT)
    file(GLOB unused ${CMAKE_CURRENT_LIST_DIR}/*.c)
    set_source_files_properties(${unused} PROPERTIES HEADER_FILE_ONLY ON)
endif()
