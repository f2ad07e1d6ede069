# Sets `out` to the libraries that the SDK needs, each as its static archive if that can go into a
# shared library, and otherwise as it is.
function(sortie_static_dependencies out)
  # pkg_check_modules asks dozens of questions, and with a recent Abseil each takes pkgconf seconds.
  find_package(PkgConfig REQUIRED)
  execute_process(
    COMMAND ${PKG_CONFIG_EXECUTABLE} --static --libs grpc++ protobuf absl_flat_hash_map absl_status
            absl_statusor absl_strings absl_synchronization openssl
    OUTPUT_VARIABLE flags COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(flags UNIX_COMMAND "${flags}")
  list(REMOVE_DUPLICATES flags)
  set(names "")
  set(folders "")
  set(other_flags "")
  foreach(flag IN LISTS flags)
    if(flag MATCHES "^-l(.+)")
      list(APPEND names ${CMAKE_MATCH_1})
    elseif(flag MATCHES "^-L(.+)")
      list(APPEND folders ${CMAKE_MATCH_1})
    else()
      list(APPEND other_flags ${flag})
    endif()
  endforeach()

  set(archives "")
  set(shared "")
  foreach(name IN LISTS names)
    # The first folder that has the library decides. A later one's archive is of another version.
    find_library(library NAMES lib${name}.a ${name} NAMES_PER_DIR NO_CACHE NO_DEFAULT_PATH
                 PATHS ${folders} ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    set(failed 1)
    # The C library's own parts are always shared.
    if(library MATCHES "\\.a$" AND NOT name MATCHES "^(c|dl|m|pthread|rt|atomic)$")
      execute_process(
        COMMAND ${CMAKE_CXX_COMPILER} -shared -Wl,--exclude-libs,ALL,-z,text,--whole-archive ${library}
                -Wl,--no-whole-archive -o ${CMAKE_CURRENT_BINARY_DIR}/probe.so
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    endif()
    if(failed)
      list(APPEND shared ${name})
    else()
      list(APPEND archives ${library})
    endif()
    unset(library)
  endforeach()
  file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/probe.so)
  list(JOIN shared ", " listed)
  message(STATUS "libsortie links these dynamically, for want of a position-independent archive: ${listed}")
  list(TRANSFORM folders PREPEND -L)
  set(${out} -Wl,--start-group ${archives} -Wl,--end-group ${folders} ${shared} ${other_flags} PARENT_SCOPE)
endfunction()
