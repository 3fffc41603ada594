"""The exceptions that neurosym raises."""


class NeurosymError(Exception):
    """Misuse that the caller can mend; the message says how."""


class LimitError(NeurosymError):
    """The work asked for is past a documented limit. Solving reports it as the status `limit`."""
