set(headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

set(folders src src/websocket src/websocket/posix)
if(WIN32)
  list(TRANSFORM folders REPLACE posix windows)
endif()
if(SORTIE_WITH_GRPC)
  list(APPEND folders src/grpc)
endif()
list(TRANSFORM folders APPEND /*.cc)
file(GLOB sources CONFIGURE_DEPENDS ${folders})
sortie_library(sortie_client LAYERS client_sdk net proto SOURCES ${sources})
add_library(Sortie::client ALIAS sortie_client)
set_target_properties(sortie_client PROPERTIES EXPORT_NAME client)
target_include_directories(sortie_client PUBLIC ${headers})
target_compile_features(sortie_client PUBLIC cxx_std_20)
target_link_libraries(
  sortie_client PRIVATE sortie_proto sortie_net absl::flat_hash_map absl::strings Threads::Threads
                        ${CMAKE_DL_LIBS})
if(SORTIE_WITH_GRPC)
  target_link_libraries(sortie_client PRIVATE sortie_service absl::synchronization)
endif()

file(GLOB c_sources CONFIGURE_DEPENDS c/*.cc)
add_library(sortie_c SHARED ${c_sources})
add_library(Sortie::c ALIAS sortie_c)
sortie_configure(sortie_c client_sdk proto)
sortie_join_sources(sortie_c ${c_sources})
set_target_properties(
  sortie_c PROPERTIES EXPORT_NAME c OUTPUT_NAME sortie SOVERSION 1 CXX_VISIBILITY_PRESET hidden
                      DEFINE_SYMBOL SORTIE_BUILDING_LIBRARY)
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(sortie_c PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()
target_include_directories(sortie_c PUBLIC ${headers})

if(WIN32)
  set_target_properties(sortie_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(sortie_c PRIVATE LINKER:-exported_symbol,_sortie_*)
else()
  # It stays in memory once it is loaded. gRPC's threads outlive a world, and Protobuf aborts when
  # it is told of the same messages twice.
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
  target_link_options(sortie_c PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete
                                       LINKER:--exclude-libs,ALL LINKER:--as-needed LINKER:-Bsymbolic)
  set_target_properties(sortie_c PROPERTIES LINK_DEPENDS ${exports})
endif()

if(SORTIE_STATIC_DEPENDENCIES AND NOT WIN32 AND NOT APPLE)
  include(${PROJECT_SOURCE_DIR}/cmake/StaticDependencies.cmake)
  sortie_static_dependencies(dependencies)
  # As files, so that they do not bring the shared libraries with them.
  foreach(part sortie_client sortie_net sortie_proto sortie_service sortie_messages)
    add_dependencies(sortie_c ${part})
    target_link_libraries(sortie_c PRIVATE $<TARGET_FILE:${part}>)
  endforeach()
  target_include_directories(sortie_c SYSTEM PRIVATE $<TARGET_PROPERTY:sortie_proto,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(sortie_c PRIVATE $<TARGET_PROPERTY:sortie_proto,INTERFACE_COMPILE_DEFINITIONS>)
  target_link_libraries(sortie_c PRIVATE ${dependencies} Threads::Threads)
  target_link_options(sortie_c PRIVATE LINKER:--no-undefined)
else()
  target_link_libraries(sortie_c PRIVATE sortie_client sortie_proto)
endif()
