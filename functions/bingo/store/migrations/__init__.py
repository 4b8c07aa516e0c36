"""The only code that knows how earlier formats stored things.

`upgrades` turns one old record into today's shape in memory, and the store applies it to whatever it reads.
`full_pass` rewrites a whole table, so that reads stop paying for that.
"""
