# To submit this to OSS-Fuzz, add homepage, main_repo and primary_contact, and have the Dockerfile
# clone main_repo in place of copying the source.
base_os_version: ubuntu-24-04
language: c
fuzzing_engines:
  - libfuzzer
sanitizers:
  - address
  - undefined
architectures:
  - x86_64
  - i386
