file(GLOB proto_files CONFIGURE_DEPENDS sortie/v1/*.proto)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

set(message_sources)
set(proto_names)
foreach(file IN LISTS proto_files)
  cmake_path(GET file STEM stem)
  list(APPEND proto_names sortie/v1/${stem}.proto)
  list(APPEND message_sources ${generated}/sortie/v1/${stem}.pb.cc)
endforeach()

add_custom_command(
  OUTPUT ${message_sources}
  COMMAND protobuf::protoc -I. --cpp_out=${generated} ${proto_names}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${proto_files}
  COMMENT "Generating the protocol")

add_library(sortie_messages STATIC ${message_sources})
target_include_directories(sortie_messages SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}>)
target_link_libraries(sortie_messages PUBLIC protobuf::libprotobuf)

if(SORTIE_WITH_GRPC)
  set(service_source ${generated}/sortie/v1/service.grpc.pb.cc)
  add_custom_command(
    OUTPUT ${service_source}
    COMMAND protobuf::protoc -I. --grpc_out=${generated}
            --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN} sortie/v1/service.proto
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${proto_files})
  add_library(sortie_service STATIC ${service_source})
  target_link_libraries(sortie_service PUBLIC sortie_messages Sortie::grpc)
  target_compile_definitions(sortie_service INTERFACE $<BUILD_INTERFACE:SORTIE_WITH_GRPC>)
endif()

sortie_library(sortie_proto LAYERS proto SOURCES airfield_check.cc doctrine.cc json_lines.cc presets.cc
                                                 repertoire.cc sheet_check.cc sheet_text.cc text_decoding.cc)
target_link_libraries(sortie_proto PUBLIC sortie_messages absl::status absl::strings)
target_compile_definitions(sortie_proto PUBLIC $<BUILD_INTERFACE:SORTIE_VERSION="${PROJECT_VERSION}">)
target_include_directories(sortie_proto SYSTEM PRIVATE ${SORTIE_BOOST_DIR})
