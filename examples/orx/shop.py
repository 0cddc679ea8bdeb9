async def find_order(number: str) -> str:
    """Say where an order is."""
    return f"Order {number} has shipped."
