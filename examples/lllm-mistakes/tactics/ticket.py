from lllm.runtimes.native import NativeTactic


class Ticket(NativeTactic):
    name = "ticket"
    agent_group = ("triage", "responder")

    def call(self, ticket: str) -> str:
        for name in self.agent_group:
            self.agents[name].open("ticket")
            self.agents[name].receive(ticket)
            ticket = self.agents[name].respond().content
        return ticket
