"""IPython's kernel, made to keep every output: `python -m gamemath.guard.kernel -f FILE`.

The stock kernel queues 1,000 messages for a client that lags behind, and drops the rest in silence.
"""

import zmq
from ipykernel.kernelapp import IPKernelApp

NO_LIMIT = 0


class Kernel(IPKernelApp):
    def init_iopub(self, context: zmq.Context[zmq.Socket[bytes]]) -> None:
        context.setsockopt(zmq.SNDHWM, NO_LIMIT)  # the length of the queue that outputs wait in
        super().init_iopub(context)


if __name__ == "__main__":
    Kernel.launch_instance()
