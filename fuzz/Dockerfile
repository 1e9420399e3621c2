# Build it with the top of the source as its context: docker build -f fuzz/Dockerfile .
# Older Ubuntus lack libspng.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y make zip dpkg-dev
COPY . $SRC/libpodfmt
COPY fuzz/build.sh $SRC/
WORKDIR $SRC/libpodfmt
RUN make sources
