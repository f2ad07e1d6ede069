# Sets `out` to the libraries that the SDK needs, each as its static archive if that can go into a
# shared library, and otherwise as it is.
function(sortie_static_dependencies out)
  pkg_check_modules(needed REQUIRED grpc++ protobuf absl_flat_hash_map absl_status absl_strings
                    absl_synchronization)
  set(names ${needed_STATIC_LIBRARIES})
  list(REMOVE_DUPLICATES names)
  set(archives "")
  set(shared "")
  foreach(name IN LISTS names)
    find_file(archive NAMES lib${name}.a NO_CACHE NO_DEFAULT_PATH
              PATHS ${needed_STATIC_LIBRARY_DIRS} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    set(failed 1)
    # The C library's own parts are always shared.
    if(archive AND NOT name MATCHES "^(c|dl|m|pthread|rt|atomic)$")
      execute_process(
        COMMAND ${CMAKE_CXX_COMPILER} -shared -Wl,--exclude-libs,ALL,-z,text,--whole-archive ${archive}
                -Wl,--no-whole-archive -o ${CMAKE_CURRENT_BINARY_DIR}/probe.so
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    endif()
    if(failed)
      list(APPEND shared ${name})
    else()
      list(APPEND archives ${archive})
    endif()
    unset(archive)
  endforeach()
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/probe.so)
  list(JOIN shared ", " listed)
  message(STATUS "libsortie links these dynamically, for want of a position-independent archive: ${listed}")
  set(${out} -Wl,--start-group ${archives} -Wl,--end-group ${shared} ${needed_STATIC_LDFLAGS_OTHER} PARENT_SCOPE)
endfunction()
