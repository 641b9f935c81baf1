cmake_minimum_required(VERSION 3.13)
project(linked CXX)
find_package(tablesink 0.1 REQUIRED)
add_compile_options(-Wall -Wextra -Werror)

add_executable(shared linked.cpp)
target_link_libraries(shared PRIVATE tablesink::tablesink)
add_executable(static linked.cpp)
target_link_libraries(static PRIVATE tablesink::static)
