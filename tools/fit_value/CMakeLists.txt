file(GLOB sources CONFIGURE_DEPENDS *.cc)
sortie_program(sortie-fit-value LAYERS pilot proto tools SOURCES ${sources})
target_link_libraries(sortie-fit-value PRIVATE sortie_pilot CLI11::CLI11 absl::str_format Threads::Threads)
