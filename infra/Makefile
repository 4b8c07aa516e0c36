# `sam build` runs this from a scratch folder, once for each function. All get the same bundle.
PROJECT := $(dir $(MAKEFILE_LIST))..

build-WebFunction build-RenderFunction build-BarometerFunction:
	$(MAKE) -C "$(PROJECT)" bundle ARGS='"$(ARTIFACTS_DIR)"'
