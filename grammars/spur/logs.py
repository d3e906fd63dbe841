"""The rules for Spur's logs, in the order in which they are tried."""

from grammars.spur import agent, controller, nodes

GROUPS = [(None, nodes.RULES), ("spurctld", controller.RULES), ("spurd", agent.RULES)]
