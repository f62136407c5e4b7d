import threading


class Bank:
    def __init__(self):
        self.lock, self.balances = threading.Lock(), [500] * 97

    def transfer(self, source, to, amount):
        with self.lock:
            if self.balances[source] < amount:
                return False
            self.balances[source] -= amount
            self.balances[to] += amount
            return True


def main():
    bank = Bank()
    refused = sum(not bank.transfer(i * 7 % 97, i * i % 97, i % 61) for i in range(4_000_000))
    print(refused, bank.balances[1])


main()
