# The .deb. Its prefix is /opt/heddle, because Debian's own HIP packages own /usr/bin/hipcc and /usr/include/hip.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME heddle)
set(CPACK_PACKAGE_CONTACT "The Heddle project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "HIP and SYCL for x86-64 CPUs and NVIDIA GPUs")
set(CPACK_PACKAGING_INSTALL_PREFIX /opt/heddle)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Heddle builds unmodified HIP, SYCL and Unified Runtime programs, and runs them
with no AMD or Intel GPU. Put /opt/heddle/bin in PATH to use its hipcc.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22, libclang-rt-22-dev, libopenblas0-pthread")
# LLVM's OpenMP packages conflict with each other, so this one must not displace another.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libomp-22-dev)

# What lies outside the prefix, under names that are Heddle's alone.
set(CPACK_HEDDLE_SYSTEM_FILES ${CMAKE_CURRENT_BINARY_DIR}/usr)
file(MAKE_DIRECTORY ${CPACK_HEDDLE_SYSTEM_FILES}/bin)
foreach(program heddle heddle++)
  file(CREATE_LINK ${CPACK_PACKAGING_INSTALL_PREFIX}/bin/${program} ${CPACK_HEDDLE_SYSTEM_FILES}/bin/${program} SYMBOLIC)
endforeach()
write_pkg_config_files(${CPACK_HEDDLE_SYSTEM_FILES}/share/pkgconfig ${CPACK_PACKAGING_INSTALL_PREFIX})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/FinishDebian.cmake)

include(CPack)
