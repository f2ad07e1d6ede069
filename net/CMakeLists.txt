set(CMAKE_POSITION_INDEPENDENT_CODE ON)
file(GLOB sources CONFIGURE_DEPENDS *.cc)
sortie_library(sortie_net LAYERS net SOURCES ${sources})
target_include_directories(sortie_net SYSTEM PRIVATE ${SORTIE_BOOST_DIR})
# Boost 1.74's coroutines do not compile with GCC 12.
target_compile_definitions(sortie_net PRIVATE BOOST_ASIO_DISABLE_CO_AWAIT BOOST_ASIO_NO_DEPRECATED
                                              BOOST_BEAST_USE_STD_STRING_VIEW)
target_link_libraries(sortie_net PUBLIC absl::statusor absl::strings
                                 PRIVATE OpenSSL::SSL Threads::Threads)
if(WIN32)
  target_link_libraries(sortie_net PRIVATE crypt32 mswsock ws2_32)
endif()
