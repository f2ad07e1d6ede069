sortie_program(sortie-check LAYERS proto SOURCES main.cc)
target_link_libraries(sortie-check PRIVATE sortie_proto CLI11::CLI11)
