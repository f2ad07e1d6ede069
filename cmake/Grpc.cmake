# Finds what the SDK links, and names gRPC Sortie::grpc. It is installed for find_package too.
find_package(Threads ${SORTIE_FIND})
find_package(absl ${SORTIE_FIND})
find_package(OpenSSL ${SORTIE_FIND})
find_package(Protobuf CONFIG QUIET)
if(Protobuf_FOUND OR WIN32 OR APPLE)
  find_package(Protobuf CONFIG ${SORTIE_FIND})
  find_package(gRPC CONFIG ${SORTIE_FIND})
  set(sortie_grpc gRPC::grpc++)
else()
  # Debian's Protobuf has no package file, and its gRPC's fails without every language's plugin.
  find_package(Protobuf MODULE ${SORTIE_FIND})
  find_package(PkgConfig ${SORTIE_FIND})
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(grpc ${SORTIE_FIND} IMPORTED_TARGET grpc++)
  endif()
  set(sortie_grpc PkgConfig::grpc)
endif()

if(TARGET ${sortie_grpc} AND TARGET protobuf::libprotobuf AND absl_FOUND AND OpenSSL_FOUND
   AND NOT TARGET Sortie::grpc)
  add_library(Sortie::grpc INTERFACE IMPORTED)
  target_link_libraries(Sortie::grpc INTERFACE ${sortie_grpc})
endif()
